"""The fault round: clients play and keep records while the cluster is broken around them."""
