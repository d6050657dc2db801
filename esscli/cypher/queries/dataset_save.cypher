MATCH (d:Dataset {esscli_name: $dataset})
SET d += $properties
