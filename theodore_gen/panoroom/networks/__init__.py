"""Networks from a panorama to maps of its layout."""
