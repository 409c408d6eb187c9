linefree stones solve 32x32 --avoid square --time-limit 60 --threads 2 --max-cases 20 --json > a227133-32.json
