"""Where people spend their time, and how they get in and out of there."""
