linefree stones solve 15x15 --avoid right-isosceles --time-limit 10 --threads 2 --max-cases 20 --json > a271906-15.json
