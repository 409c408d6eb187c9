linefree stones solve 19x19 --avoid circle:4 --time-limit 120 --threads 1 --seed 0 -o circle4-19x19.csv
