linefree stones solve 100x100 --avoid line:3 --time-limit 120 --threads 1 --seed 0 -o line3-100x100.csv
