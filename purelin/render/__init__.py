"""Solutions as text, Markdown, LaTeX, JSON and SVG."""
