linefree stones solve 22x22 --avoid square --time-limit 10 --threads 2 --max-cases 20 --json > a227133-22.json
