"""A model that trains inside a lab, and the plot of its losses."""
