"""Turn parallel paragraphs into parallel sentences."""
