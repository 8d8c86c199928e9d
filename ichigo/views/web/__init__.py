"""The web page. `site` puts it together on a desktop; the other modules run in the browser."""
