"""The static site: what `tiltfour site` writes, and the Python that runs in its worker."""
