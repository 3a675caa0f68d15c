grader: grader.py
reference: reference.py
examples: [{input: 1 2, output: 3}]
