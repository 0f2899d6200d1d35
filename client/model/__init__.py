"""What a person sees and may do, with no drawing. A front end draws it and feeds it picks."""
