// Set the named properties from columns. A null, or an empty column, removes the property.
UNWIND range(0, size($ids) - 1) AS i
MATCH (p:Protein {dataset: $dataset, id: $ids[i]})
USING INDEX SEEK p:Protein(dataset, id)
FOREACH (k IN range(0, size($names) - 1) | SET p[$names[k]] = $columns[k][i])
