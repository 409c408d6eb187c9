linefree stones solve 7x7x7 --time-limit 1h --threads 1 --max-cases 100 --checkpoint 7x7x7.ckpt --json > 7x7x7.json
