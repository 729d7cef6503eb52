class_name Player
extends Node
## A class of the project that has the name of one of the exported types.
