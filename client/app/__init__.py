"""What a person sees and may do, decided once for all front ends. It draws nothing."""
