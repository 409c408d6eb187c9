linefree stones solve 27x27x27 --avoid plane:4 --time-limit 120 --threads 1 --seed 0 -o plane4-27x27x27.csv
