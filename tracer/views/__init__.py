"""Tables, the lattice, frames for the player, and exports. No view decides a verdict again."""
