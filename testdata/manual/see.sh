# The page shows the status from this lane.
cd ../auth
