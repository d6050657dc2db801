"""Figures, the HTML report and exports."""
