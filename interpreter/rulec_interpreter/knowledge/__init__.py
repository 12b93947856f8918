"""What each seat knows. `observer` alone decides it; views, logs and resamples only ask."""
