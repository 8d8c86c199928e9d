"""The picture, the sound, and recordings of them."""
