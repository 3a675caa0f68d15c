input: [{a: 'int(0, 99)', b: 'int(0, 99)'}]
reference: reference.py
examples: [{input: 1 2, output: 3}]
