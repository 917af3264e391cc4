"""Raw files: finding, downloading and parsing them."""
