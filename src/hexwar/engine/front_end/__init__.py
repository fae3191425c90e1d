"""What a front end is given: a view as plain data, with labels and odds, and its schema."""
