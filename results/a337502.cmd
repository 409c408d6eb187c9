linefree stones solve 1..30 --avoid shape:OOOO --avoid shape:OO/OO --avoid shape:OOO/O.. --avoid shape:OOO/.O. --avoid shape:OO./.OO --threads 1 --max-cases 20 --time-limit 7m -o a337502.json
