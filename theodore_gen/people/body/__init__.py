"""Body models: shaped, weighted meshes that the wardrobe dresses."""
