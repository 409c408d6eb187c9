linefree stones solve 15x15x15 --avoid plane:4 --time-limit 150 --threads 1 --seed 0 -o plane4-15x15x15.csv
