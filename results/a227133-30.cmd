linefree stones solve 30x30 --avoid square --time-limit 10 --threads 2 --max-cases 20 --json > a227133-30.json
