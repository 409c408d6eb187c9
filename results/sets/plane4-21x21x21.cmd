linefree stones solve 21x21x21 --avoid plane:4 --time-limit 120 --threads 1 --seed 0 -o plane4-21x21x21.csv
