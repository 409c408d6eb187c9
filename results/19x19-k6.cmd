linefree stones solve 19x19 -k 6 --time-limit 1h --threads 1 --max-cases 100 --json > 19x19-k6.json
