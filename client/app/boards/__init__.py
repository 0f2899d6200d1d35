"""Each game's board as a person works it: picks, marks and animations."""
