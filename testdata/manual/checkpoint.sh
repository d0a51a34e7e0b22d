git switch -qc agent/retry
mkdir src
echo 'TRIES = 3' >src/retry.py
