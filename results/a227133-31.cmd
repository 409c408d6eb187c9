linefree stones solve 31x31 --avoid square --time-limit 10 --threads 2 --max-cases 20 --json > a227133-31.json
