linefree stones solve 7x7x7 --avoid line:3 --time-limit 30 --threads 2 --seed 5 -o line3-7x7x7.csv
