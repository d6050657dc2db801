"""The fusion of each time point's network into one, which both forms of FDP are built on.

The methods import `views` and `scoring`. The other modules load Numba, so `scoring` imports them
only once there is something to fuse.
"""
