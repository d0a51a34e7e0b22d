# The demo shows its status from this lane.
cd ../auth
