linefree stones solve 1..30 --avoid shape:OOO --avoid shape:OO/O. --threads 1 --max-cases 20 --time-limit 7m -o a337501.json
