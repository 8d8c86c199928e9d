"""What the window and the page show. A panel decides, and gives plain data for a view to draw."""
