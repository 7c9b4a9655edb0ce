"""The PyTorch code for each of our ops, with a module for each family."""
