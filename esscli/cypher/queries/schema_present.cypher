// The names of the product's constraints that exist already.
SHOW CONSTRAINTS YIELD name WHERE name IN $names
RETURN collect(name) AS names
