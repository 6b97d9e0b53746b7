"""What a class has handed in: finding the files, naming them, and making agents of those that hold code."""
