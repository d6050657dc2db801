"""The figures that the FDP and POEM papers print, and how ours are computed beside them."""
