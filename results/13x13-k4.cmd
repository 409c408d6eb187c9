linefree stones solve 13x13 -k 4 --time-limit 1h --threads 1 --max-cases 100 --json > 13x13-k4.json
