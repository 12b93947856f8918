"""Speed, as ratios to peers measured in the same run. Start it with `python -m benchmarks`."""
