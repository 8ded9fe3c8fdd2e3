"""What people do: each activity is one function and one line of the catalogue."""
