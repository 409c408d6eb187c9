linefree stones solve 22x22x22 --avoid plane:4 --time-limit 120 --threads 1 --seed 0 -o plane4-22x22x22.csv
