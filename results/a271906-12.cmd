linefree stones solve 12x12 --avoid right-isosceles --time-limit 1h --max-cases 100 --json > a271906-12.json
