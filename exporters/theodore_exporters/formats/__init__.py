"""One module for each format. Each is named by an entry point in the group `theodore_gen.exporters`."""
