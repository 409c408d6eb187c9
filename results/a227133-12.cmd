linefree stones solve 12x12 --avoid square --time-limit 1h --threads 2 --max-cases 100 --json > a227133-12.json
