"""The Python API: it joins the loaders, the graph, the analyses and the reports."""
