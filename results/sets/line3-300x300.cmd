linefree stones solve 300x300 --avoid line:3 --time-limit 360 --threads 1 --seed 0 -o line3-300x300.csv
