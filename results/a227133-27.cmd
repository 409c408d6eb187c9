linefree stones solve 27x27 --avoid square --time-limit 600 --threads 2 --max-cases 20 --json > a227133-27.json
