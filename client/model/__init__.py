"""What a person sees and may do, with no drawing. Every front end is built on it."""
