"""Makes pandas, Matplotlib and other packages work in a page. It is downloaded with them."""
