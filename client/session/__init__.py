"""A connection to a referee that survives broken links, and the copy of the table that it keeps."""
